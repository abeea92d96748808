// Takes: $columns; the labels and the properties
UNWIND range(0, size($columns[0]) - 1) AS i
CREATE (:<<shape>> {<<properties>>})
