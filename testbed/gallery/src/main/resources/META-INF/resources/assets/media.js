document.documentElement.dataset.media = 'loaded';
