# For `mkdocs build` and `mkdocs serve` after `make site`. `kb build` needs only site/mkdocs.yml.
INHERIT: site/mkdocs.yml
docs_dir: build/docs
# MkDocs empties its site_dir, and the default one, site/, holds kb's templates.
site_dir: build/html
theme:
  custom_dir: site/theme
