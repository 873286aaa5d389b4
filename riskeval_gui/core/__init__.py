"""Arrays in, numbers out: no words, files or Qt. A figure that is undefined is NaN."""
