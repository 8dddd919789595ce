"""The values that every part exchanges. They import nothing heavy, so commands start fast."""
