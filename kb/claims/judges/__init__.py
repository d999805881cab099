"""One kind of claim per module, which gives its name to the claim and its finding.

Each defines `KINDS` and `SAYS`, the statements that it takes, and `judge(statement, code)`.
"""
