"""What every layer shares: errors, limits, parallel work, and text that is safe to print."""
