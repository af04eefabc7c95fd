"""From the rows of a file to changes of the schedule."""
