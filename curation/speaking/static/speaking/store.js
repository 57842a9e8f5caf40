// What the phone remembers. Each change is one IndexedDB transaction, so tabs cannot tread on each other.
//
//   desks    one for each speaker: their cards, their last answers and their round
//   outbox   answers and recordings that the server has not confirmed yet, oldest first

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const opening = indexedDB.open("speaking", 1);
opening.onupgradeneeded = ({ target: { result: database } }) => {
  database.createObjectStore("desks");
  database.createObjectStore("outbox", { keyPath: "place", autoIncrement: true }).createIndex("owner", "owner");
};
const opened = settled(opening);

async function transact(mode, work) {
  // Strict: an answer that has left the screen must outlive a battery that dies.
  const transaction = (await opened).transaction(["desks", "outbox"], mode, { durability: "strict" });
  const stores = { desks: transaction.objectStore("desks"), outbox: transaction.objectStore("outbox") };
  if (mode === "readonly") return work(stores);
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(stores), committed]))[0];
}

const NEW_DESK = { cards: [], history: [], answered: [], round: 0, dealtAt: 0, practised: false, progress: null };
const deskIn = async (desks, speaker) => (await settled(desks.get(speaker))) ?? structuredClone(NEW_DESK);

export const readDesk = (speaker) => transact("readonly", ({ desks }) => deskIn(desks, speaker));

/** `change` edits the desk, and may post to the outbox. Both happen or neither does. */
export const changeDesk = (speaker, change) =>
  transact("readwrite", async ({ desks, outbox }) => {
    const desk = await deskIn(desks, speaker);
    const result = change(desk, (item) => outbox.add(item));
    desks.put(desk, speaker);
    return result;
  });

export const clearDesks = () => transact("readwrite", ({ desks }) => desks.clear());

export const readOutbox = (owner) => transact("readonly", ({ outbox }) => settled(outbox.index("owner").getAll(owner)));

export const removeFromOutbox = (items) =>
  transact("readwrite", ({ outbox }) => items.forEach(({ place }) => outbox.delete(place)));
