"""Text to tokens: the lexer, directives and macro expansion."""
