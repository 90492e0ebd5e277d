DS_CC := arm-none-eabi-gcc -mcpu=arm946e-s -marm $(PORT_FLAGS)
$(eval $(call library,$(PORTS)/ds,$(DS_CC),arm-none-eabi-ar))
$(eval $(call bake_art,ds,creatures,--target ds --depth 4))
$(eval $(call bake_art,ds,scenery,--target ds --depth 4 --emit pool))

DS_INPUTS := port/ds/link.ld $(wildcard port/ds/*.[chS]) $(PORT_COMMON) \
    $(PORTS)/ds/creatures.c $(PORTS)/ds/scenery.c $(PORTS)/ds/libcubby.a

$(PORTS)/ds.elf: $(DS_INPUTS)
	$(call link_port,$(DS_CC),-lgcc)
$(PORTS)/ds-16.elf: $(DS_INPUTS)
	$(call link_port,$(DS_CC) -DPAGE_BITS=16,-lgcc)
$(PORTS)/%.nds: $(PORTS)/%.elf
	arm-none-eabi-objcopy -O binary $< $@
