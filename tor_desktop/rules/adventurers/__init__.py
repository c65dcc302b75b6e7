"""Rules and actions for heroes of either edition: ranks, belongings, Endurance and Hope, and making one."""
