"""What the console's table, sheet, catalog and ledger pages show and do."""
