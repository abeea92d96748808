"""search and mentions"""
