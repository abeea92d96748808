"""The knowledge base. It joins files, the graph and the algorithms, and holds no algorithm itself.

``KnowledgeBase`` is put together from one class for each group of methods. Modules that are slow to import
(Numba, SciPy, scikit-learn, spaCy) are imported by the methods that need them.
"""
