"""The Oracle reader: rules text in, abilities out."""
