"""HubSpot as the record: see docs/hubspot.md."""
