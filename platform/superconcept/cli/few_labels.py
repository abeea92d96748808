"""next-to-label and embed"""
