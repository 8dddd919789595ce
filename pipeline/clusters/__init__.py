"""Stories and themes, each with its cohesiveness, key words, key phrases, label and summary."""
