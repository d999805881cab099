"""The only read path: the REPL, the command line and the site all ask here."""
