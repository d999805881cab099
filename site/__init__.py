"""Templates, styles and scripts of the site, installed as `kb_site`."""
