PSX_CC := mipsel-linux-gnu-gcc -march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic \
    -G0 $(PORT_FLAGS)
$(eval $(call library,$(PORTS)/psx,$(PSX_CC),mipsel-linux-gnu-ar))
$(eval $(call bake_art,psx,creatures,--target psx --depth 4 --pages 4))

# No libgcc: Debian's uses instructions that the R3000 lacks.
$(PORTS)/psx.elf: port/psx/link.ld $(wildcard port/psx/*.[chS]) $(PORT_COMMON) \
        $(PORTS)/psx/libcubby.a $(PORTS)/psx/creatures.c
	$(call link_port,$(PSX_CC) -no-pie -Xlinker --build-id=none)
$(PORTS)/psx.exe: $(PORTS)/psx.elf
	mipsel-linux-gnu-objcopy -O binary $< $@
	truncate -s %2048 $@
