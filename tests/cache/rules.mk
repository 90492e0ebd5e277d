$(filter $(TEST_BUILD)/cache/%,$(TEST_PROGRAMS)): \
    $(addprefix $(TEST_BUILD)/pool/,ledger.o seeds.o wish.o)
