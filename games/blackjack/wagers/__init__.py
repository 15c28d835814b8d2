"""What each wager wins or loses, and which rows settle a box."""
