"""Parts of speech, and the syntactic contexts of terms."""
