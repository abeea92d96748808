"""How large an input may be. Each limit lies above real use, and input past it is refused."""

DOCUMENT_CHARACTERS = 10_000_000
LABEL_CHARACTERS = 10_000
ID_CHARACTERS = 1_000  # in any script, such an id fits an index key
NESTING = 200  # levels of YAML, JSON or RDF's triple terms
ALIASED_VALUES = 1_000_000  # what a YAML file's aliases stand for, in all
RECORD_BYTES = 64_000_000  # a line, a record, or a file that is one document
WHOLE_BYTES = 1_000_000_000  # a file whose format is read whole, once unpacked
UNPACKED_BYTES = 20_000_000_000  # an archive or a compressed file
