"""The rules for a schedule whose record is in HubSpot."""
