"""What only vampires, ghouls and werewolves can declare."""
