CFLAGS ?= -O2 -Wall -Wextra

ifeq ($(OS),Windows_NT)
LIBRARY = @NAME@.dll
else ifeq ($(shell uname),Darwin)
LIBRARY = lib@NAME@.dylib
else
LIBRARY = lib@NAME@.so
endif

$(LIBRARY): @NAME@.c pilot2048.h
	$(CC) $(CFLAGS) -std=c11 -shared -fPIC -o $@ $< -lm

.PHONY: clean
clean:
	rm -f $(LIBRARY)
