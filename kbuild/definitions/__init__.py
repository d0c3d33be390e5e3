"""Definitions: the genus, and differentiae with roles, senses and cue validities."""
