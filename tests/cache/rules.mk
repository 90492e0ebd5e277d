LEDGER_OBJECTS := $(addprefix $(TEST_BUILD)/pool/,ledger.o seeds.o wish.o)

$(filter $(TEST_BUILD)/cache/%,$(TEST_PROGRAMS)): $(LEDGER_OBJECTS)
