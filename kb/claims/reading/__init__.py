"""From a note's text to typed statements. No tree is needed here."""
