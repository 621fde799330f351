"""What both back ends work out for a filter, so that they agree."""
