// Evaluated in a report: returns what a reader would find wrong with it, one line each.
(() => {
    const SMALLEST_TEXT_PX = 9;
    const SLACK_PX = 0.5;
    const faults = [];
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const isShown = (element) => element.getBoundingClientRect().width > 0;
    const words = (text) => text.firstChild?.nodeValue ?? "";
    const overlap = (a, b) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
    const isInside = (a, b) =>
        a.left >= b.left - SLACK_PX && a.right <= b.right + SLACK_PX &&
        a.top >= b.top - SLACK_PX && a.bottom <= b.bottom + SLACK_PX;

    function checkText(chart, fault) {
        const frame = chart.getBoundingClientRect();
        const texts = all("text", chart).filter(isShown);
        const boxes = texts.map((text) => text.getBoundingClientRect());

        texts.forEach((text, i) => {
            const {a, b} = text.getScreenCTM();
            const size = parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);

            if (size < SMALLEST_TEXT_PX)
                fault(`text too small: "${words(text)}", ${size.toFixed(1)} px`);
            if (!isInside(boxes[i], frame))
                fault(`text outside its chart: "${words(text)}"`);
            for (let j = 0; j < i; j++)
                if (overlap(boxes[i], boxes[j]))
                    fault(`text overlaps: "${words(text)}" and "${words(texts[j])}"`);
        });
    }

    function checkChart(chart) {
        const title = chart.querySelector(":scope > title")?.textContent;
        const fault = (text) => faults.push(`${text} in "${title}"`);
        const axes = all(".axis", chart);
        const isTitled = (axis) =>
            all(".axis-title", axis).some((text) => isShown(text) && /^\s*[^\s(]/.test(words(text)));

        if (!title)
            fault("chart without a title");
        if (!axes.length || !axes.every(isTitled))
            fault("axis without a title");
        // The tests have no real drive, so every chart is of simulated figures.
        if (!all("text", chart).some((text) => isShown(text) && words(text) === "SIMULATED"))
            fault("no SIMULATED mark");
        checkText(chart, fault);
    }

    function checkSelfContained() {
        const policy = document.querySelector("meta[http-equiv=Content-Security-Policy]");

        if (!policy?.content.includes("default-src 'none'"))
            faults.push("no policy against loading");
        for (const element of all("script, link, iframe, object, embed, img, image, form, base"))
            faults.push(`external reference: <${element.localName}>`);
        for (const element of all("*"))
            for (const {localName, value} of element.attributes)
                if (/^(href|src|srcset)$/.test(localName) ? !value.startsWith("#") : /url\((?!#)/.test(value))
                    faults.push(`external reference: ${localName}="${value}"`);
        if (all("style").some((style) => /url\((?!#)|@import/.test(style.textContent)))
            faults.push("external reference: in a stylesheet");
    }

    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth)
        faults.push(`page overflows: ${page.scrollWidth} px in ${page.clientWidth} px`);
    if (!all("svg").length)
        faults.push("no chart");
    for (const figure of all("figure"))
        if (!all("svg", figure).some(isShown))
            faults.push(`no drawing at this width in "${figure.firstChild.textContent}"`);
    all("svg").filter(isShown).forEach(checkChart);
    checkSelfContained();
    return faults;
})()
