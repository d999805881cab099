"""What a note says of declarations: their names, stages, defaults and versions."""
