class Echo {
    add(x) {}
}
