"""Games that several people on one host play together, each in a process of their own."""
