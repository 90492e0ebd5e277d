DS_CC := arm-none-eabi-gcc -mcpu=arm946e-s -marm $(PORT_FLAGS)
$(eval $(call library,$(PORTS)/ds,$(DS_CC),arm-none-eabi-ar))
$(eval $(call bake_art,ds,creatures,--target ds --depth 4))
$(eval $(call bake_art,ds,scenery,--target ds --depth 4 --emit pool))

$(PORTS)/ds.elf: port/ds/link.ld $(wildcard port/ds/*.[chS]) $(PORT_COMMON) \
        $(PORTS)/ds/libcubby.a $(PORTS)/ds/creatures.c $(PORTS)/ds/scenery.c
	$(call link_port,$(DS_CC),-lgcc)
$(PORTS)/ds.nds: $(PORTS)/ds.elf
	arm-none-eabi-objcopy -O binary $< $@
