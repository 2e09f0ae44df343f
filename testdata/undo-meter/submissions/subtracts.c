typedef struct {
    int limit, reading, count;
    int amounts[50000];
} Meter;

Meter* meterCreate(int limit) {
    Meter* meter = calloc(1, sizeof(Meter));
    meter->limit = limit;
    return meter;
}

static void move(Meter* meter, int amount) {
    int reading = meter->reading + amount;
    meter->reading = reading < 0 ? 0 : reading > meter->limit ? meter->limit : reading;
}

void meterAdd(Meter* meter, int amount) {
    meter->amounts[meter->count++] = amount;
    move(meter, amount);
}

bool meterUndo(Meter* meter) {
    if (meter->count == 0) return false;
    move(meter, -meter->amounts[--meter->count]);
    return true;
}

int meterRead(Meter* meter) {
    return meter->reading;
}

void meterFree(Meter* meter) {
    free(meter);
}
