"""What people look at: tables, boards, interactive screens, charts and pages."""
