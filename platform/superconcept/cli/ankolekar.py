"""reproduce ankolekar"""
