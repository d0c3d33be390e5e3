// Create a batch of nodes with one label.
UNWIND $properties AS properties
CREATE (node:Kbuild:$($name))
SET node = properties
