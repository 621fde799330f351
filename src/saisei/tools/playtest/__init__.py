"""`saisei playtest`: many runs, each in a process that may crash, hang or die."""
