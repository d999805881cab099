"""How often kb is right about labelled notes, against floors that it must not fall below."""
