# Checks that the library works each way that a project can take it.

# All sources are one unit here, so this fails if two of them use one static name or macro.
.PHONY: check-dist
check-dist: dist
	$(CC) -std=c99 -pedantic -Werror -Wall -Wextra -Wshadow -fsyntax-only $(DIST)/cubby.c
test: check-dist
