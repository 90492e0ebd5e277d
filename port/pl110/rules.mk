PL110_CC := arm-none-eabi-gcc -mcpu=arm926ej-s -marm $(PORT_FLAGS)
$(eval $(call library,$(PORTS)/pl110,$(PL110_CC),arm-none-eabi-ar))
$(eval $(call bake_art,pl110,font,--format gray1))

$(PORTS)/pl110.elf: port/pl110/link.ld $(wildcard port/pl110/*.[chS]) $(PORT_COMMON) \
        $(PORTS)/pl110/libcubby.a $(PORTS)/pl110/font.c
	$(call link_port,$(PL110_CC),-lgcc)
