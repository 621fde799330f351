"""Rollback netplay. Only server.py and links.py touch a socket, and the rest is told the time."""
