"""What an upgrade does to the settings in a user's files, by the evidence of each release."""
