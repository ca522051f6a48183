// What passes between modules and the host besides the players' input: messages both ways, and questions.
#include "sim/sim.h"

enum {
    MAX_OUTBOX = 256 << 20
};

takt_bytes takt_extension_ask(takt_sim *sim, const char *question) {
    return sim->ask && question ? sim->ask(sim->host, question) : (takt_bytes){0};
}

// The outbox holds each message as its size, its topic and its bytes, the last two ended with a zero.
takt_result takt_extension_send(takt_sim *sim, takt_message message) {
    TK_TRY(tk_sim_writable(sim));
    if (!message.topic || (message.bytes.size && !message.bytes.data))
        return takt_error_set(TAKT_ERROR_ARGUMENT, "a message needs a topic, and the bytes that its size promises");
    tk_text *outbox = &sim->outbox;
    if (sim->outbox_taken == outbox->count) sim->outbox_taken = outbox->count = 0;
    size_t size = message.bytes.size, topic_size = strlen(message.topic) + 1;
    if (size > MAX_OUTBOX || size + topic_size + (size_t)outbox->count > MAX_OUTBOX)
        return takt_error_set(TAKT_ERROR_LIMIT, "the game sent more than %d MB in one tick", MAX_OUTBOX >> 20);
    if (!tk_array_reserve(NULL, outbox, outbox->count + (int64_t)(sizeof size + topic_size + size + 2)))
        return tk_out_of_memory();
    tk_text_append(outbox, (const char *)&size, sizeof size);
    tk_text_append(outbox, message.topic, topic_size);
    tk_text_append(outbox, size ? message.bytes.data : "", size);
    tk_text_append(outbox, "", 1);
    return TAKT_OK;
}

takt_message takt_sim_take_message(takt_sim *sim) {
    takt_message message = {0};
    if (sim->outbox_taken == sim->outbox.count) return message;
    const char *at = sim->outbox.items + sim->outbox_taken;
    memcpy(&message.bytes.size, at, sizeof message.bytes.size);
    message.topic = at + sizeof message.bytes.size;
    message.bytes.data = message.topic + strlen(message.topic) + 1;
    sim->outbox_taken = (int32_t)(message.bytes.data + message.bytes.size + 1 - sim->outbox.items);
    return message;
}

void tk_messages_deliver(takt_sim *sim, const takt_tick_input *input) {
    for (int32_t i = 0; i < input->message_count; i++) {
        for (int32_t j = 0; j < sim->extension_count && !sim->has_failed; j++) {
            sim->owner_slot = TK_PROJECT_SLOT;
            if (sim->extensions[j].on_message)
                sim->extensions[j].on_message(sim, sim->extensions[j].data, input->messages[i]);
        }
    }
}
