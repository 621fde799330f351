"""Rules and scenes for particular genres. No kit imports another."""
