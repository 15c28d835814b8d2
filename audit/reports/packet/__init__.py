"""What the regulator's packet of an incident holds, and its pages."""
