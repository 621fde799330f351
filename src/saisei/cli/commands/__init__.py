"""A module for each command. Each has a Typer `app`, and is imported only when it is used."""
