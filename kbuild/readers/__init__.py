"""Files in: documents, glossaries and taxonomies, as people really save them."""
