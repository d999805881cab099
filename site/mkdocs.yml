# No plugin or hook of kb's own: Material's successor, Zensical, would silently ignore them.
site_name: kb
site_description: Kubernetes release notes, checked against the code
theme:
  name: material
  custom_dir: theme
  font: false
  favicon: assets/logo.svg
plugins: []
extra_css:
  - assets/layout.css
  - assets/verdicts.css
  - assets/code.css
markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
# The theme has a fixed menu. With every page in `nav`, each page would list all the others.
nav:
  - index.md
validation:
  nav:
    omitted_files: ignore
  links:
    anchors: warn
    unrecognized_links: warn
