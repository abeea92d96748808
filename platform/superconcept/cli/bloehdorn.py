"""reproduce bloehdorn"""
