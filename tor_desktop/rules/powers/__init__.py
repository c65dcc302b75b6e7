"""What a virtue, blessing, reward, curse or patron does at the table: a condition, an effect and a limit on uses."""
