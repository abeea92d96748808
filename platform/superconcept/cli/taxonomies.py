"""ontology learn, collapse and score"""
