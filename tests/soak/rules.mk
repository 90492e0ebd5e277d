$(BUILD)/soak: tests/soak/soak.c tests/pool/ledger.c tests/pool/wish.c tests/support/testing.c \
        $(wildcard tests/pool/*.h) $(BUILD)/libcubby.a
	$(CC) -std=c99 -D_XOPEN_SOURCE=700 -Wall -Wextra -Iinclude -Itests/support -O3 \
	    $(filter-out %.h,$^) -lcmocka -o $@

.PHONY: soak
soak: $(BUILD)/soak ## 100 million calls on one cache; about a minute, and not part of CI
	@$<
