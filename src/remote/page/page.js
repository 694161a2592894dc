// Whatever comes from the screen goes into the page as text, never as markup.
const $ = id => document.getElementById(id);
const picture = $("picture");
const pause = ms => new Promise(resolve => setTimeout(resolve, ms));

// The token travels in a header, so it is in no log, and no other site's request carries it.
let token = sessionStorage.getItem("token") ?? "";
if (location.hash.startsWith("#token=")) {
	token = location.hash.slice("#token=".length);
	history.replaceState(null, "", location.pathname);
}

async function ask(path, { headers, ...options } = {}) {
	const sent = token;
	const response = await fetch(path, {
		...options,
		headers: { ...headers, ...(sent && { Authorization: `Bearer ${sent.replace(/[^!-~]/g, "?")}` }) },
		signal: AbortSignal.timeout(30000),
	});
	if (response.status === 401 && sent === token) {
		$("viewer").hidden = true;
		$("gate").hidden = false;
		$("refusal").textContent = token && "That is not its token.";
		$("token").select();
	}
	if (!response.ok)
		throw new Error((await response.text()).trim());
	return response;
}

$("gate").addEventListener("submit", event => {
	event.preventDefault();
	token = $("token").value.trim();
	$("gate").hidden = true;
	wake();
});

// A tab that cannot be seen asks for nothing, so it costs the screen nothing.
const sleepers = [];
const wake = () => sleepers.splice(0).forEach(resolve => resolve());
document.addEventListener("visibilitychange", wake);

const failures = new Map();
let asleep = false;

function showConnection() {
	const [failure] = failures.values();
	$("lamp").className = failure ? "lost" : "live";
	$("veil").textContent = failure ?? "Asleep. Tap to wake it.";
	$("veil").hidden = !failure && !asleep;
}

async function repeat(step, gap) {
	for (;;) {
		while (document.hidden || !$("gate").hidden)
			await new Promise(resolve => sleepers.push(resolve));
		try {
			await step();
			failures.delete(step);
		} catch (error) {
			failures.set(step, error.name === "Error" ? error.message : "No connection. Trying again…");
		}
		showConnection();
		if (gap || failures.has(step))
			await pause(1000);
	}
}

// The next is asked for only once this one is drawn, so none queue up on a slow link.
let pictureNumber = "";
async function showPicture() {
	const response = await ask(`picture?after=${pictureNumber}`);
	if (response.status === 204)
		return;
	const bitmap = await createImageBitmap(await response.blob());
	if (picture.width !== bitmap.width || picture.height !== bitmap.height) {
		picture.width = bitmap.width;
		picture.height = bitmap.height;
		picture.style.setProperty("--shape", bitmap.width / bitmap.height);
	}
	picture.getContext("2d").drawImage(bitmap, 0, 0);
	bitmap.close();
	pictureNumber = response.headers.get("Vitrine-Picture");
}

// A list that is the same is left alone, so that its text can be selected.
function fill(list, items) {
	const key = JSON.stringify(items);
	if (list.dataset.key !== key)
		list.replaceChildren(...items.map(item => Object.assign(document.createElement("li"), item)));
	list.dataset.key = key;
}

async function showStatus() {
	const status = await (await ask("status")).json();
	sessionStorage.setItem("token", token);
	if ($("viewer").hidden) {
		$("viewer").hidden = false;
		picture.focus();
	}
	asleep = status.power === "off";
	document.title = `${status.file} · Vitrine`;
	$("title").textContent = status.file;
	$("facts").textContent = [
		status.page,
		status.display ?? "no display",
		`${status.width} × ${status.height}`,
		status.brightness < 100 && `${status.brightness}% bright`,
	].filter(Boolean).join(" · ");

	const sources = Object.entries(status.sources ?? {});
	fill($("sources"), sources.map(([name, { state, fault }]) => ({
		textContent: state === "fresh" ? name : `${name}: ${state}`,
		className: fault ? "failing" : state,
	})));
	const faults = [
		...status.faults ?? [],
		status.warning,
		...sources.map(([name, { fault }]) => fault && `${name}: ${fault}`),
	].filter(Boolean);
	fill($("faults"), faults.map(fault => ({ textContent: fault })));
	$("heading").textContent = status.pages && status.faults.length
		? "The edit was not taken" : "Something is wrong";
	$("trouble").hidden = faults.length === 0;
}

// One request at a time keeps the events in order. Each carries its time, for the gestures.
const sender = Math.random();
const queue = [];
let sending = false;

async function send(event) {
	const last = queue.at(-1);
	if (event.type === "move" && last?.type === "move" && last.finger === event.finger && queue.length > 8)
		queue.pop();
	queue.push({ ...event, ms: performance.now() });
	if (sending)
		return;
	sending = true;
	while (queue.length > 0) {
		const events = queue.splice(0, 64);
		const width_mm = picture.clientWidth * (visualViewport?.scale ?? 1) * 25.4 / 96;
		// A touch that could not be delivered must not happen later.
		await ask("input", {
			method: "POST",
			headers: { "Content-Type": "application/json" },
			body: JSON.stringify({ sender, width_mm, events }),
		}).catch(() => { queue.length = 0; });
	}
	sending = false;
}

function placeOf(event) {
	const box = picture.getBoundingClientRect();
	const within = share => Math.min(Math.max(share, 0), 1);
	return { x: within((event.clientX - box.x) / box.width), y: within((event.clientY - box.y) / box.height) };
}

const fingers = new Map();
let heartbeat;

picture.addEventListener("pointerdown", event => {
	if (event.button !== 0)
		return;
	picture.setPointerCapture(event.pointerId);
	let finger = 1;
	while ([...fingers.values()].some(other => other.finger === finger))
		finger++;
	fingers.set(event.pointerId, { finger, ...placeOf(event) });
	send({ type: "down", ...fingers.get(event.pointerId) });
	// A resting finger makes a long press, and shows that the page is still there.
	heartbeat ??= setInterval(() => fingers.forEach(held => send({ type: "move", ...held })), 150);
});

for (const type of ["move", "up", "cancel"])
	picture.addEventListener(`pointer${type}`, event => {
		const held = fingers.get(event.pointerId);
		if (!held)
			return;
		send({ type, ...Object.assign(held, placeOf(event)) });
		if (type !== "move")
			fingers.delete(event.pointerId);
		if (fingers.size === 0)
			heartbeat = clearInterval(heartbeat);
	});

picture.addEventListener("contextmenu", event => event.preventDefault());

picture.addEventListener("wheel", event => {
	event.preventDefault();
	const perClick = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 100 : 3;
	send({ type: "wheel", ...placeOf(event), dx: event.deltaX / perClick, dy: event.deltaY / perClick });
}, { passive: false });

// The browser keeps Tab, its shortcuts, and F5, F11 and F12.
const KEY_NAMES = {
	ArrowLeft: "Left", ArrowRight: "Right", ArrowUp: "Up", ArrowDown: "Down", Enter: "Return",
	Backspace: "BackSpace", PageUp: "Prior", PageDown: "Next",
};
const SAME_NAME = /^(.|Escape|Home|End|Insert|Delete|F[1-46-9]|F10)$/u;

picture.addEventListener("keydown", event => {
	const key = KEY_NAMES[event.key] ?? SAME_NAME.exec(event.key)?.[0];
	const shortcut = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
	if (!key || shortcut)
		return;
	event.preventDefault();
	send({ type: "key", key, modifiers: event.shiftKey ? 1 : 0, repeat: event.repeat });
});

$("save").addEventListener("click", async () => {
	const href = URL.createObjectURL(await (await ask("snapshot.png")).blob());
	Object.assign(document.createElement("a"), { href, download: "snapshot.png" }).click();
	setTimeout(() => URL.revokeObjectURL(href), 60000);
	picture.focus();
});

$("enlarge").hidden = !document.fullscreenEnabled;
$("enlarge").addEventListener("click", () => $("stage").requestFullscreen().then(() => picture.focus()));

repeat(showStatus, true);
repeat(showPicture, false);
