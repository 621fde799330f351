"""Where things are: queries over crowds, swarms and pools, and paths over a grid."""
